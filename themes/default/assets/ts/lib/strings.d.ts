// annals makes this module from the theme's i18n file when it bundles the scripts.
declare module "annals:strings" {
  const strings: Record<string, string | { one?: string; other: string }>;
  export default strings;
}
