import { all } from "../lib/dom";

/** The menus of the phone's bar open without a script. This closes them when they are in the way. */
export function startMenus(): void {
  const closeAll = (): void => {
    for (const menu of all(":is(.menu, .sidebar, #_contents):popover-open")) menu.hidePopover();
  };
  // A link to a heading loads no page, and a wide window shows the menus in place.
  document.querySelector("#_contents")?.addEventListener("click", closeAll);
  matchMedia("(max-width: 62rem)").addEventListener("change", closeAll);
}
