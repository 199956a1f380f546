import type { End } from "../engine/commands.ts";

/** The library's messages are clauses, which the page shows as sentences. */
export function sentence(clause: string): string {
  const stop = /[.?!]$/.test(clause) ? "" : ".";
  return clause.charAt(0).toUpperCase() + clause.slice(1) + stop;
}

/** A count may be a string of any length, which a JavaScript number would round. */
export function counted(count: number | string, one: string, many = `${one}s`): string {
  return `${grouped(count)} ${String(count) === "1" ? one : many}`;
}

export function grouped(count: number | string): string {
  return BigInt(count).toLocaleString("en");
}

/** Why a search was stopped, or nothing if it ran to its end. */
export function stopped(end: End): string {
  return end.search === "stopped" ? `The search stopped early: ${end.reason ?? ""}.` : "";
}
