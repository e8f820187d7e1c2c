// Runs on a page that only leads to another. A refresh alone would drop the #section of the old URL.
const target = document.querySelector<HTMLLinkElement>('link[rel="canonical"]');
if (target) location.replace(target.href.includes("#") ? target.href : target.href + location.hash);

export {};
