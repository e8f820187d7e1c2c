import { opensElsewhere } from "../lib/controls";
import { all, element } from "../lib/dom";
import { text } from "../lib/site";

const toastMilliseconds = 1800;

function codeOf(block: HTMLElement): string {
  const bare = block.cloneNode(true) as HTMLElement;
  for (const lineNumber of all(".ln", bare)) lineNumber.remove();
  return bare.textContent.replace(/\n$/, "");
}

/** Gives code a copy button, and makes the link of a note copy itself on the note's own page. */
export function offerCopying(): void {
  const toast = element("div", { class: "toast", role: "status" });
  document.querySelector(".annals .page")?.append(toast);
  let timer = 0;
  const copy = async (value: string, message: string): Promise<void> => {
    try {
      await navigator.clipboard.writeText(value);
    } catch {
      return; // no clipboard here; the text can still be selected, and the link is in the location bar
    }
    toast.textContent = message;
    clearTimeout(timer);
    timer = setTimeout(() => (toast.textContent = ""), toastMilliseconds);
  };

  for (const code of all(".annals pre")) {
    const button = element("button", { type: "button", "aria-label": text("copy"), title: text("copy") });
    button.addEventListener("click", () => void copy(codeOf(code), text("copied")));
    const frame = element("div", { class: "copyable" });
    code.replaceWith(frame);
    frame.append(code, button);
  }

  for (const link of all<HTMLAnchorElement>(".release .permalink")) {
    link.title = text("copy_link", { Version: link.textContent });
    link.addEventListener("click", (event) => {
      if (opensElsewhere(event)) return;
      event.preventDefault();
      const top = scrollY;
      location.hash = link.hash; // keeps the filters
      scrollTo({ top });
      void copy(link.href, text("link_copied"));
    });
  }
}
