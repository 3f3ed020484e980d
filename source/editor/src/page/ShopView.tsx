// Pages as a print shop will make them: the trim, the safe area, and the colours of its press.

import { computed, signal } from "@preact/signals";
import type { JSX } from "preact";
import { format, game } from "../server/state";

const name = signal(sessionStorage.getItem("shop") ?? "");

export const chosenShop = computed(() =>
  format.value?.shops.find((shop) => shop.name === name.value),
);

/** The chosen shop, if it prints the kind of document that is on view. */
export const viewedShop = computed(() => {
  const kind = game.value?.documents.find(({ id }) => id === game.value?.viewed.id)?.kind;
  return chosenShop.value?.takes.includes(`${kind}s`) ? chosenShop.value : undefined;
});

export function chooseShop(chosen: string): void {
  name.value = chosen;
  sessionStorage.setItem("shop", chosen);
}

export function ShopChoice(): JSX.Element {
  return (
    <select
      aria-label="Show the pages for a print shop"
      value={chosenShop.value?.name ?? ""}
      onChange={(event) => chooseShop(event.currentTarget.value)}
    >
      <option value="">No print shop</option>
      {format.value?.shops.map((shop) => (
        <option key={shop.name} value={shop.name}>
          {shop.title}
        </option>
      ))}
    </select>
  );
}

const millimetres = (points: number): string => `${+((points * 25.4) / 72).toFixed(1)} mm`;

export function ShopLegend(): JSX.Element | null {
  const [chosen, shop] = [chosenShop.value, viewedShop.value];
  if (!chosen) return null;
  return (
    <p id="shop-legend" role="status">
      {shop ? (
        <>
          <span class="bleed">Bleed of {millimetres(shop.bleed)}, cut off at the solid line.</span>{" "}
          <span class="safe">Text stays {millimetres(shop.safe)} inside.</span>{" "}
          {shop.converts
            ? "The colours are close to those of the press."
            : "The shop converts the colours itself."}
        </>
      ) : (
        `${chosen.title} prints only ${chosen.takes.join(" and ")}.`
      )}
    </p>
  );
}

export function ShopGuides(): JSX.Element | null {
  const shop = viewedShop.value;
  const length = (points: number) => `calc(var(--point) * ${points})`;
  if (!shop) return null;
  return (
    <>
      <div class="trim" style={{ "--bleed": length(shop.bleed) }} />
      <div class="safe-area" style={{ inset: length(shop.safe) }} />
    </>
  );
}
