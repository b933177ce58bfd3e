import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Connection } from "../session/protocol.js";
import { Session } from "../session/session.js";
import type { GameView } from "../view.js";
import { Camera } from "./camera.js";
import { configOf, freshChoices, setupOf } from "./choices.js";
import { createViewState, paint } from "./painting.js";

/** Far enough into a game for there to be something to see. */
const PICTURED_TICK = 150;
const PIXELS_PER_TILE = 16;

/** Each is played once, however often the start screen is shown. */
const picturedGames = new Map<GameView, Session>();

function drawPicture(canvas: HTMLCanvasElement, view: GameView, session: Session): void {
  const viewState = createViewState(view);
  const scene = view.createScene(session, viewState);
  const camera = new Camera(scene.bounds);
  camera.resize(canvas.clientWidth, canvas.clientHeight);
  const cover = (canvas.clientWidth / (scene.bounds.right - scene.bounds.left)) * 1.1;
  // A scene without a minimap, such as a board of text, is only understood whole.
  if (scene.drawMinimap !== undefined) camera.zoomBy(Math.max(cover, PIXELS_PER_TILE) / camera.scale);
  const draw = (): void => paint(canvas, camera, (context, viewport) => scene.draw(context, viewport));
  // A scene may need several frames to finish its ground.
  viewState.subscribe(draw);
  draw();
  canvas.classList.add("drawn");
}

async function playAndDraw(canvas: HTMLCanvasElement, view: GameView, connection: Connection): Promise<void> {
  const choices = { ...freshChoices(view.game), settings: [`maxSteps=${PICTURED_TICK + 1}`] };
  // The game's own players, and none of the server's.
  const setup = setupOf({ ...choices, players: view.seating.defaults(configOf(choices), false) });
  const session = await Session.start(connection, setup);
  const unsubscribe = session.subscribe(() => {
    if (!session.ended) return;
    unsubscribe();
    session.close();
    session.seek(session.timeline.length - 1);
    picturedGames.set(view, session);
    drawPicture(canvas, view, session);
  });
}

/** A picture of a real game, played for the purpose. */
export function Thumbnail({
  view,
  connect,
}: {
  readonly view: GameView;
  readonly connect: () => Connection;
}): JSX.Element {
  const ref = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    if (ref.current === null) return undefined;
    const played = picturedGames.get(view);
    if (played !== undefined) return drawPicture(ref.current, view, played);
    const connection = connect();
    // A user's game may refuse an episode of this length. Its card then has no picture.
    playAndDraw(ref.current, view, connection).catch(() => connection.close());
    return () => connection.close();
  }, [view, connect]);
  return <canvas ref={ref} class="start-thumbnail" />;
}
