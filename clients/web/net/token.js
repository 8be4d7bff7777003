// The token that this browser shows the server. A link brings it after the `#`, which a browser sends to nobody.

const KEY = "agley-token";
const LINK = "#token=";

export const storedToken = () => localStorage.getItem(KEY) ?? "";

/** @param {string} token */
export function storeToken(token) {
  localStorage.setItem(KEY, token.trim());
}

/** Moves a link's token out of the address, where it would be copied and shared. True if there was one. */
export function takeTokenFromLink() {
  if (!location.hash.startsWith(LINK)) return false;
  // Unlike decodeURIComponent, this keeps a stray `%`. But in a token, `+` and `&` mean themselves.
  const fields = new URLSearchParams(location.hash.slice(1).replaceAll(/[+&]/g, encodeURIComponent));
  storeToken(fields.get("token") ?? "");
  history.replaceState(null, "", "#");
  return true;
}
