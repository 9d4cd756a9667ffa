// Requests to `rutile view`. Routes are relative, so each carries the token in the page's address.

const RETRY_MS = 2000;
const NEWLINE = 10;

export class RequestError extends Error {}

async function request(route, init) {
  const response = await fetch(route, init).catch(() => null);
  if (response?.ok) return response;
  throw new RequestError(response?.status === 400 ? (await response.json()).error : "The viewer does not answer");
}

export const get = async (route) => (await request(route)).json();

export async function getBlobIfReady(route) {
  const response = await request(route);
  return response.status === 200 ? response.blob() : null;
}

export const put = (route, query, body) => {
  const pairs = Object.entries(query).map(([name, value]) => `${name}=${encodeURIComponent(value)}`);
  return request(`${route}?${pairs.join("&")}`, { method: "PUT", body });
};

// A browser finishes sending a small request even if the page is closed. It allows 64 KiB for all of them together.
export const outlivesPage = (body) => new Blob([body]).size < 30_000;

export async function post(route, fields = {}) {
  const headers = { "Content-Type": "application/json" };
  const body = JSON.stringify(fields);
  return (await request(route, { method: "POST", headers, body, keepalive: outlivesPage(body) })).json();
}

async function next(stateSerial, pictureSerial) {
  const response = await request(`next?state=${stateSerial}&picture=${pictureSerial}`);
  const body = new Uint8Array(await response.arrayBuffer());
  const end = body.indexOf(NEWLINE);
  const png = new Blob([body.subarray(end + 1)], { type: "image/png" });
  const state = JSON.parse(new TextDecoder().decode(body.subarray(0, end)));
  return { state, bitmap: png.size > 0 ? await createImageBitmap(png) : null };
}

// Yields each state, with the picture if that is new; or null while the viewer does not answer.
export async function* updates() {
  let last = null;
  for (;;) {
    const update = await next(last?.serial ?? 0, last?.picture?.serial ?? 0).catch(() => null);
    yield update;
    if (update) last = update.state;
    else await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}
