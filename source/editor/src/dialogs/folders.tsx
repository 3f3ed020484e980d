import { ArrowUp, BookOpen, FileText, Folder } from "lucide-preact";
import { useEffect, useState } from "preact/hooks";
import { IconButton } from "../panels/controls";
import { get, orTell } from "../server/requests";
import { ask, submitting } from "./Dialog";

interface Listing {
  path: string;
  parent: string;
  game: boolean;
  entries: { name: string; path: string; folder: boolean; game: boolean }[];
  places: string[];
}

export const nameOf = (path: string): string => path.split(/[\\/]/).findLast(Boolean) ?? path;

/** Ask for a game to open, or for a folder to put one in. A browser's own dialog gives no path. */
export function pickFolder(start: string, opens: boolean): Promise<string | null> {
  return ask<string>(opens ? "Open a game" : "Choose a folder", ({ answer }) => {
    const [listing, setListing] = useState<Listing | null>(null);
    const go = async (path: string) => {
      const next = await orTell(get<Listing>("folder", { path }));
      if (next) setListing(next);
    };
    useEffect(() => void go(start), []);
    if (!listing) return null;
    const entries = listing.entries.filter(({ folder }) => opens || folder);
    return (
      <form onSubmit={submitting(({ path }) => go(path ?? ""))}>
        <div class="row">
          <IconButton label="Up one folder" icon={ArrowUp} run={() => go(listing.parent)} />
          <input key={listing.path} name="path" aria-label="Folder" defaultValue={listing.path} />
        </div>
        <ul class="choices">
          {entries.map(({ name, path, folder, game }) => {
            const Icon = game ? BookOpen : folder ? Folder : FileText;
            const isGame = opens && (game || !folder);
            return (
              <li key={path}>
                <button type="button" onClick={() => (isGame ? answer(path) : go(path))}>
                  <span>
                    <Icon size={16} /> {name}
                  </span>
                  {isGame && <small>open</small>}
                </button>
              </li>
            );
          })}
        </ul>
        <footer>
          {[...new Set(listing.places)].map((path) => (
            <button key={path} type="button" class="plain" onClick={() => go(path)}>
              {nameOf(path)}
            </button>
          ))}
          <button
            type="button"
            class="primary"
            disabled={opens && !listing.game}
            onClick={() => answer(listing.path)}
          >
            {opens ? "Open this folder" : "Use this folder"}
          </button>
        </footer>
      </form>
    );
  });
}
