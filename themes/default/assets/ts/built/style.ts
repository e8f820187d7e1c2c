// The look of the panel on a built page. A constructed sheet works under any content policy.
export const sheet = new CSSStyleSheet();

sheet.replaceSync(`
  aside {
    position: fixed; right: 12px; bottom: 12px; z-index: 2147483000; box-sizing: border-box;
    width: min-content; max-width: calc(100vw - 24px); border: 1px solid #3c4352; border-radius: 8px;
    background: #1c2028; color: #f2f4f8; box-shadow: 0 4px 16px rgb(0 0 0 / 25%);
    font: 14px/1.4 system-ui, sans-serif; text-align: left; color-scheme: dark;
  }
  a { color: inherit; }
  .tools { display: flex; align-items: center; gap: 14px; padding: 6px 12px 6px 6px; white-space: nowrap; }
  .tools > a, li a { text-decoration: none; }
  a:hover { text-decoration: underline; }
  form { margin: 0; }
  input {
    width: min(130px, 22vw); padding: 4px 8px; border: 1px solid #5c6473; border-radius: 5px;
    background: #111318; color: inherit; font: inherit;
  }
  input::placeholder { color: #aab1bf; }
  summary { padding: 4px 0; cursor: pointer; font-weight: 600; }
  ul {
    position: absolute; right: -1px; bottom: 44px; box-sizing: border-box; min-width: 160px; max-width: 100%; max-height: 60vh;
    margin: 0; padding: 4px; overflow: auto; border: 1px solid #3c4352; border-radius: 8px;
    background: #1c2028; list-style: none; white-space: normal;
  }
  li a { display: block; padding: 5px 10px; border-radius: 5px; }
  li a[aria-current="true"] { background: #3c4352; font-weight: 600; }
  small { display: block; color: #c0c6d2; }
  .banner { margin: 0; padding: 8px 12px; border-radius: 7px 7px 0 0; background: #dcebfc; color: #12151c; }
  .banner.warning { background: #ffe2a8; }
  @media print { aside { display: none; } }
`);
