import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Session } from "../session/session.js";
import type { Line } from "../session/worker.js";
import type { GameView } from "../view.js";
import { Camera } from "./camera.js";
import { freshChoices, setupOf } from "./choices.js";
import { createViewpoint, paint } from "./painting.js";

/** Far enough into a game for there to be something to see. */
const PICTURED_TICK = 150;
const PIXELS_PER_TILE = 16;

function drawPicture(canvas: HTMLCanvasElement, session: Session): void {
  const viewpoint = createViewpoint(session.view);
  const scene = session.view.createScene(session, viewpoint);
  const camera = new Camera(scene.bounds);
  camera.resize(canvas.clientWidth, canvas.clientHeight);
  const cover = (canvas.clientWidth / (scene.bounds.right - scene.bounds.left)) * 1.1;
  camera.zoomBy(Math.max(cover, PIXELS_PER_TILE) / camera.scale);
  const draw = (): void => paint(canvas, camera, (context, lens) => scene.draw(context, lens));
  // A scene may need several frames to finish its ground.
  viewpoint.subscribe(draw);
  draw();
  canvas.classList.add("drawn");
}

/** A picture of a real game, played for the purpose. */
export function Thumbnail({ view, connect }: { readonly view: GameView; readonly connect: () => Line }): JSX.Element {
  const ref = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const line = connect();
    const setup = setupOf({ ...freshChoices(view.game), settings: [`maxSteps=${PICTURED_TICK + 1}`] });
    void Session.start(line, setup).then((session) => {
      const unsubscribe = session.subscribe(() => {
        if (!session.ended || ref.current === null) return;
        unsubscribe();
        session.close();
        session.seek(session.timeline.length - 1);
        drawPicture(ref.current, session);
      });
    });
    return () => line.close();
  }, [view, connect]);
  return <canvas ref={ref} class="start-thumbnail" />;
}
