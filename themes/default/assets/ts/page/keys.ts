/** Makes "/" go to the search, unless the reader is typing. */
export function bindSearchKey(): void {
  document.addEventListener("keydown", (event) => {
    const typing = event.target instanceof HTMLElement && (event.target.isContentEditable || event.target.matches("input, select, textarea"));
    const box = document.querySelector<HTMLInputElement>("#search-page input") ?? document.querySelector<HTMLInputElement>("#search-input");
    if (event.key !== "/" || event.ctrlKey || event.metaKey || event.altKey || typing || !box) return;
    event.preventDefault();
    box.focus();
    box.select();
  });
}
