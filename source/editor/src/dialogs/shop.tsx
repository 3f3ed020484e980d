// The Finish dialog's tab for print shops.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { chooseShop, chosenShop } from "../page/ShopView";
import { format } from "../server/state";
import { Choice, type Fields, Job, PAPERS, Tick } from "./jobs";

export function PrintShop(): JSX.Element {
  const shops = format.value?.shops ?? [];
  const shop = chosenShop.value ?? shops[0];
  // In Base64, as JSON needs it.
  const [profile, setProfile] = useState("");
  const readProfile = (file: File | undefined) => {
    const reader = new FileReader();
    reader.onload = () => setProfile(String(reader.result).split(",")[1] ?? "");
    setProfile("");
    if (file) reader.readAsDataURL(file);
  };
  const job = ({ paper, marks }: Fields) => ({
    make: "ShopFiles",
    shop: shop?.name,
    paper: paper || null,
    crop_marks: Boolean(marks),
    profile: profile || null,
  });
  const choose = (name: string) => {
    chooseShop(name);
    setProfile("");
  };
  return (
    <>
      <label class="field">
        Shop
        <select value={shop?.name} onChange={(event) => choose(event.currentTarget.value)}>
          {shops.map(({ name, title, adjustable }) => (
            <option key={name} value={name}>
              {adjustable ? `Any shop that takes ${title}` : title}
            </option>
          ))}
        </select>
      </label>
      <Job key={shop?.name} button="Check and make the files" job={job}>
        <Choice label="Paper" name="paper" options={PAPERS} />
        {shop?.converts && (
          <label class="field">
            The shop's colour profile, if it has given you one
            <input
              type="file"
              accept=".icc,.icm"
              onChange={(event) => readProfile(event.currentTarget.files?.[0])}
            />
          </label>
        )}
        {shop?.adjustable && <Tick label="Crop marks" name="marks" />}
        <p>Order one proof copy before you order many.</p>
      </Job>
    </>
  );
}
