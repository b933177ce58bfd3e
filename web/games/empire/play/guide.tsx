import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Realm } from "../../../../src/games/empire/skills/command.js";
import type { Lesson } from "./lessons.js";

const STORAGE_KEY = "marchland.empire.guide";

/** Whether the guide is shown. Where storage is refused, as for some files, the choice lasts as long as the page. */
export function useGuide(): [boolean, (shows: boolean) => void] {
  const [shows, setShows] = useState(() => {
    try {
      return localStorage.getItem(STORAGE_KEY) !== "hidden";
    } catch {
      return true;
    }
  });
  const remember = (wanted: boolean): void => {
    setShows(wanted);
    try {
      localStorage.setItem(STORAGE_KEY, wanted ? "shown" : "hidden");
    } catch {
      // The guide comes back with the next page, and nothing else is lost.
    }
  };
  return [shows, remember];
}

interface GuideProps {
  readonly realm: Realm;
  readonly lessons: readonly Lesson[];
  readonly onClose: () => void;
}

export function Guide({ realm, lessons, onClose }: GuideProps): JSX.Element {
  const { dominationPercent, technologyPercent } = realm.world.config.victory;
  const { title, text } = lessons.find(({ isDone }) => !isDone) ?? {
    title: "Now win",
    text: `Take every rival capital, own ${dominationPercent}% of the map or learn ${technologyPercent}% of the techs.`,
  };
  return (
    <section class="guide" aria-label="First-game guide">
      <header>
        <b>{title}</b>
        <span
          role="img"
          aria-label={`${lessons.filter(({ isDone }) => isDone).length} of ${lessons.length} steps done`}
        >
          {lessons.map((lesson) => (
            <i key={lesson.text} class={lesson.isDone ? "done" : undefined} title={lesson.title} />
          ))}
        </span>
        <button type="button" aria-label="Hide the guide" onClick={onClose}>
          ×
        </button>
      </header>
      <p>{text}</p>
    </section>
  );
}
