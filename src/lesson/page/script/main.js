// Starts the page. Without a script it is still whole, with its solutions last.
import { mountContents } from "./contents.js";
import { onKey } from "./keys.js";
import { restoreProgress } from "./progress.js";
import { mountSections } from "./widgets.js";

document.documentElement.classList.add("scripted");
restoreProgress();
mountSections();
mountContents();
document.addEventListener("keydown", onKey);
