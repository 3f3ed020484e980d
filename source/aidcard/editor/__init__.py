"""The server of the editor, and of `serve`, which is its read-only mode.

| Job | Modules |
|---|---|
| Answer the browser, whose code is in `source/editor/` | `server`, `routes` |
| Create, import and open games | `workspace`, `starting` |
| Change the open game, save it, and undo | `session`, `actions/`, `uploads` |
| Describe the game, the format and findings | `source_json`, `forms`, `state_json`, `fixes` |
| Keep the printed pages up to date | `preview/` |
| Make files to download | `finishing` |
"""
