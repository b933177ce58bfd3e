import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Board } from "./board.js";
import { CameraButtons } from "./camera-buttons.js";
import { FrameLoop } from "./frame-loop.js";
import { Gestures } from "./gestures.js";

interface StageProps {
  readonly board: Board;
  /** Called when the panels should be rendered again. */
  readonly onChange: () => void;
  readonly children: ComponentChildren;
}

/** The board's canvas, with the minimap, the camera's buttons and any children laid over it. */
export function Stage({ board, onChange, children }: StageProps): JSX.Element {
  const stage = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const minimap = useRef<HTMLCanvasElement>(null);
  const outline = useRef<HTMLDivElement>(null);
  const loop = useMemo(() => new FrameLoop(board), [board]);

  useLayoutEffect(() => {
    if (stage.current === null || canvas.current === null || minimap.current === null || outline.current === null)
      return undefined;
    const listening = new AbortController();
    new Gestures(board).listen(canvas.current, listening.signal);
    const stop = loop.run(
      { stage: stage.current, canvas: canvas.current, minimap: minimap.current, outline: outline.current },
      onChange,
    );
    // A frame that takes the focus would scroll the page around it.
    if (window.top === window) canvas.current.focus();
    return () => {
      listening.abort();
      stop();
    };
  }, [board, loop, onChange]);

  const lookFromMinimap = (event: PointerEvent): void => {
    if (event.buttons === 0) return;
    board.lookAt(loop.minimapCamera.toScene({ x: event.offsetX, y: event.offsetY }));
  };
  const { left, top, right, bottom } = board.scene.bounds;
  return (
    <div ref={stage} class="stage">
      <canvas ref={canvas} id="board" tabIndex={0} aria-label="The board. Press ? for its keys." />
      <div
        class="stage-minimap"
        hidden={board.scene.drawMinimap === undefined}
        style={{ aspectRatio: String((right - left) / (bottom - top)) }}
      >
        <canvas ref={minimap} aria-label="Minimap" onPointerDown={lookFromMinimap} onPointerMove={lookFromMinimap} />
        <div ref={outline} />
      </div>
      <CameraButtons board={board} />
      {children}
    </div>
  );
}
