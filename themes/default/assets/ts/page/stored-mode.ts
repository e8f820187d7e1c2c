// Storage throws where the reader has blocked it. The mode then lasts for one page.
const key = "annals-mode";

export function storedMode(): string | null {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** Stores a mode, or with null goes back to following the system. */
export function storeMode(mode: string | null): void {
  try {
    if (mode) localStorage.setItem(key, mode);
    else localStorage.removeItem(key);
  } catch {
    return;
  }
}
