import type { JSX } from "preact";
import { type Board, ZOOM_STEP } from "./board.js";
import { IconButton } from "./icon.js";

export function CameraButtons({ board }: { readonly board: Board }): JSX.Element {
  const { camera, viewState } = board;
  return (
    <div class="camera-buttons">
      <IconButton icon="plus" label="Zoom in" shortcut="+" onClick={() => camera.zoomBy(ZOOM_STEP)} />
      <IconButton icon="minus" label="Zoom out" shortcut="-" onClick={() => camera.zoomBy(1 / ZOOM_STEP)} />
      <IconButton icon="fit" label="Fit the map" shortcut="0" onClick={() => board.fit()} />
      {board.scene.locate !== undefined && (
        <IconButton
          icon="follow"
          label="Follow the selection"
          shortcut="f"
          isPressed={viewState.follows}
          onClick={() => board.setFollowing(!viewState.follows)}
        />
      )}
    </div>
  );
}
