/**
 * What the module calls while it searches.
 *
 * A busy worker gets no messages, and shared memory needs headers that a static host does not send.
 * But a worker may read a blob synchronously, and that fails once the page has revoked the blob's
 * address. So a search can be told to stop, and returns what it has found. No network is involved.
 */

import type { Notice } from "./messages.ts";

/** A look at the lifeline takes about a millisecond, so this keeps its cost to a few per cent. */
const MS_BETWEEN_LOOKS = 50;
const MS_BETWEEN_REPORTS = 100;

let lifeline = "";
let isStopped = false;
let nextLook = 0;
let nextReport = 0;
let panic: string | undefined;

export function beginSearch(address: string): void {
  lifeline = address;
  isStopped = false;
  nextLook = performance.now() + MS_BETWEEN_LOOKS;
}

export function shouldStop(): boolean {
  if (!isStopped && performance.now() >= nextLook) {
    isStopped = !canRead(lifeline) && canReadAnyBlob();
    if (isStopped) postMessage({ stopping: true } satisfies Notice);
    nextLook = performance.now() + MS_BETWEEN_LOOKS;
  }
  return isStopped;
}

export function reportProgress(fraction: number): void {
  if (performance.now() >= nextReport) {
    nextReport = performance.now() + MS_BETWEEN_REPORTS;
    postMessage({ fraction } satisfies Notice);
  }
}

export function reportPanic(message: string): void {
  panic = message;
}

export function lastPanic(): string | undefined {
  return panic;
}

function canRead(address: string): boolean {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  try {
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

/** A host's security policy may forbid blobs, and that must not stop every search. */
function canReadAnyBlob(): boolean {
  const address = URL.createObjectURL(new Blob());
  const isRead = canRead(address);
  URL.revokeObjectURL(address);
  return isRead;
}
