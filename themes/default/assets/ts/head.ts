// Runs before the first paint, so that a chosen mode never flashes.
import { storedMode } from "./page/stored-mode";

const mode = storedMode();
if (mode) document.documentElement.dataset["mode"] = mode;
