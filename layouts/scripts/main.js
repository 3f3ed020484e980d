// Brings a game's reference to life. Each tool adds itself to what is already on the page.

import { addChartTools } from "./charts.js";
import { addContents } from "./contents.js";
import { targetOf } from "./dom.js";
import { addLinks } from "./links.js";
import { keepOffline } from "./offline.js";
import { addPreviews } from "./preview.js";
import { addProcedureTools } from "./procedures.js";
import { addSearch } from "./search.js";
import { addSwitches } from "./switches.js";
import { addTableTools } from "./tables.js";
import { addTracker } from "./tracker.js";

document.documentElement.classList.add("live");
const tools = [addSearch, addContents, addTableTools, addChartTools, addTracker, addLinks];
for (const add of [...tools, addProcedureTools, addPreviews, addSwitches, keepOffline]) {
  // A game's own templates may lack what one tool needs; the others still work.
  try {
    add();
  } catch (error) {
    reportError(error);
  }
}
// The tools have moved what a link led to.
if (performance.getEntriesByType("navigation")[0]?.type === "navigate") {
  targetOf(location.hash)?.scrollIntoView();
}
