// The script of every page. Each part looks for its own markup, and the page works without it.
import "./search";
import { followContents } from "./page/contents";
import { offerCopying } from "./page/copy";
import { startDocs } from "./page/docs";
import { markEndedSupport } from "./page/end-of-life";
import { startFilters } from "./page/filters";
import { unfoldWhenNeeded } from "./page/folds";
import { bindSearchKey } from "./page/keys";
import { startMenus } from "./page/menus";
import { startModeSwitch } from "./page/mode";
import { startSwitcher } from "./page/switcher";
import { offerTermFilter } from "./page/terms";

startModeSwitch();
startMenus();
bindSearchKey();
startFilters();
offerTermFilter();
startSwitcher();
unfoldWhenNeeded();
startDocs();
followContents();
offerCopying();
markEndedSupport();
