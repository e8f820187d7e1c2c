import { text } from "../lib/site";
import { storeMode } from "./stored-mode";

/** Makes the header's button switch between light and dark. */
export function startModeSwitch(): void {
  const button = document.querySelector<HTMLElement>(".site-header .mode");
  if (!button) return;
  button.setAttribute("aria-label", text("dark_mode"));
  button.hidden = false;
  const page = document.documentElement.dataset;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = (): boolean => (page["mode"] ? page["mode"] === "dark" : system.matches);
  const show = (): void => {
    button.setAttribute("aria-pressed", String(isDark()));
  };
  button.addEventListener("click", () => {
    const mode = isDark() ? "light" : "dark";
    page["mode"] = mode;
    storeMode(isDark() === system.matches ? null : mode);
    show();
  });
  system.addEventListener("change", show);
  show();
}
