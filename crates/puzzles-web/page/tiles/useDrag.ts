import { useRef, useState } from "preact/hooks";

/** A pointer that moves less than this many pixels has clicked. */
const LEAST_DRAG = 6;

/** Dragging by pointer events, since those for drag and drop do not serve a finger. */
export function useDrag(onDrop: (tile: number, target: Element | null) => void) {
  const [dragged, setDragged] = useState<{ tile: number; style: Record<string, string> }>();
  const droppedAt = useRef(-Infinity);

  function grab(tile: number, down: PointerEvent) {
    if (down.button !== 0) return;
    const width = `${(down.currentTarget as Element).getBoundingClientRect().width}px`;
    const listening = new AbortController();
    let hasMoved = false;

    function follow({ clientX, clientY }: PointerEvent) {
      hasMoved ||= Math.hypot(clientX - down.clientX, clientY - down.clientY) >= LEAST_DRAG;
      if (hasMoved)
        setDragged({ tile, style: { width, left: `${clientX}px`, top: `${clientY}px` } });
    }

    function release(up: PointerEvent) {
      listening.abort();
      setDragged(undefined);
      if (hasMoved && up.type === "pointerup") {
        droppedAt.current = performance.now();
        onDrop(tile, document.elementFromPoint(up.clientX, up.clientY));
      }
    }

    addEventListener("pointermove", follow, listening);
    addEventListener("pointerup", release, listening);
    addEventListener("pointercancel", release, listening);
  }

  /** A drag that ends where it began is followed at once by a click, which is not one. */
  const wasDrag = () => performance.now() - droppedAt.current < 20;

  return { dragged, grab, wasDrag };
}
