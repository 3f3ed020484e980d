#!/bin/bash
# A double-click on the macOS app runs this. It starts the editor, which opens the browser.
# The editor runs in the background, so that another double-click starts this script again.
bin=$(cd "$(dirname "$0")/../Resources/bin" && pwd)
nohup "$bin/aidcard" edit --stop-when-closed </dev/null >/dev/null 2>&1 &
