import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { REPLAY_ADDRESS, RESUME_ADDRESS } from "./address.js";
import type { Board } from "./board.js";
import { CameraButtons } from "./camera-buttons.js";
import { pickFile } from "./files.js";
import { Emblem, Icon, IconButton } from "./icon.js";
import type { OpenSession, Shell } from "./shell.js";

const COPIED_MILLISECONDS = 2000;

function CopyLink({ shell }: { readonly shell: Shell }): JSX.Element {
  const [isCopied, setCopied] = useState(false);
  useEffect(() => {
    const timer = isCopied ? setTimeout(() => setCopied(false), COPIED_MILLISECONDS) : undefined;
    return () => clearTimeout(timer);
  }, [isCopied]);
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(location.href);
      setCopied(true);
    } catch {
      shell.tell("The browser does not allow copying here. The link is in its address bar.");
    }
  };
  const label = isCopied ? "Copied" : "Copy link";
  return <IconButton icon={isCopied ? "tick" : "link"} label={label} class="quiet top-link" isWorded onClick={copy} />;
}

interface TopBarProps {
  readonly shell: Shell;
  readonly opened: OpenSession;
  readonly board: Board;
  readonly onTakeOver: () => void;
  readonly onHelp: () => void;
}

/** On a phone it is a menu, which also holds the camera's buttons. */
export function TopBar({ shell, opened, board, onTakeOver, onHelp }: TopBarProps): JSX.Element {
  const { session, address, original, autosave } = opened;
  const { setup, env } = session;
  const credits = session.credits(board.view);
  const hasLink = shell.ownsPage && address !== REPLAY_ADDRESS && address !== RESUME_ADDRESS;
  const open = (): void => pickFile((file) => void shell.openFile(file));
  const [isOpen, setOpen] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    if (isOpen) addEventListener("keydown", ({ key }) => key === "Escape" && setOpen(false), listening);
    return () => listening.abort();
  }, [isOpen]);
  // The link's button stays in sight to say that it has copied, and zooming takes several presses.
  const closeMenu = ({ target }: Event): void => {
    if (!(target instanceof Element && target.closest(".top-link, .camera-buttons"))) setOpen(false);
  };
  return (
    <header class="top-bar" data-open={isOpen}>
      <button
        type="button"
        class="button quiet top-menu phone-only"
        aria-label="Menu"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        <Icon name={isOpen ? "close" : "menu"} />
      </button>
      {/* biome-ignore lint/a11y/useKeyWithClickEvents: the clicks are those of its buttons, which keys cause too. */}
      <nav class="top-actions" aria-label="Game" onClick={closeMenu}>
        <button
          type="button"
          class="button quiet top-home"
          aria-label="Marchland: start screen"
          title="Start screen"
          onClick={() => shell.goToStart()}
        >
          <Emblem />
          <span class="icon-word wide-only">Marchland</span>
          <span class="phone-only">Start screen</span>
        </button>
        <h1>
          {env.game.title}{" "}
          <span class="muted" title={credits}>
            seed {setup.seed} · {credits}
          </span>
        </h1>
        {autosave?.state === "off" && <span class="chip">Not saved in this browser</span>}
        {original !== undefined && (
          <IconButton
            icon="back"
            label="Back to the original"
            class="top-back"
            isWorded
            onClick={() => shell.returnTo(original)}
          />
        )}
        <IconButton icon="branch" label="Take over" class="quiet" isWorded onClick={onTakeOver} />
        <IconButton icon="save" label="Save" class="quiet" isWorded onClick={() => shell.download(session)} />
        <IconButton icon="open" label="Open" class="quiet" isWorded onClick={open} />
        {hasLink && <CopyLink shell={shell} />}
        <IconButton icon="keys" label="Keys" shortcut="?" class="quiet wide-only" isWorded onClick={onHelp} />
        <CameraButtons board={board} />
      </nav>
    </header>
  );
}
