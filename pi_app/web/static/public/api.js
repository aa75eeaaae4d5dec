// Requests to the table. A failure is an Error whose message can be shown as it is.
import { PRACTICE, changeGame } from "./practice.js";

const PATIENCE_MS = 8000;

export class Refused extends Error {
  constructor(answer, status) {
    super(answer.error ?? `The table answered ${status}.`);
    this.code = answer.code;
    this.status = status;
  }
}

// AbortSignal.timeout needs iOS 16.
export function timeout(milliseconds) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), milliseconds);
  return controller.signal;
}

async function ask(url, options) {
  let response, answer;
  try {
    response = await fetch(url, { signal: timeout(options.patience ?? PATIENCE_MS), ...options });
    answer = await response.json();
  } catch {
    throw new Refused({ code: "no_answer", error: "The table did not answer. Try again." }, response?.status);
  }
  if (answer?.code === (PRACTICE ? "practice_over" : "practice")) changeGame();
  if (!response.ok) throw new Refused(answer, response.status);
  return answer;
}

export const get = (url, options = {}) => ask(url, options);

// `body` is sent as JSON, unless it is a file or a form.
export function post(url, body = {}, options = {}) {
  const raw = body instanceof Blob || body instanceof FormData;
  const headers = { "X-Wondertable": PRACTICE ? "practice" : "1", ...(raw ? {} : { "Content-Type": "application/json" }) };
  return ask(url, { method: "POST", headers, body: raw ? body : JSON.stringify(body), ...options });
}

// crypto.randomUUID needs HTTPS, which a tent does not have.
export const newId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
