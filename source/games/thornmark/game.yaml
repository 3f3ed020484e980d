# An invented game that shows pictures, colours, wordy tables and diagrams.
title: Thornmark
revision: First edition
credit: An example game for aidcard
language: en
include: [foldout.yaml, terrain.yaml, set-up.yaml]

theme:
  base: parchment
  wordmark: art/wordmark.svg
  footer-logos: [art/logo-series.svg, art/logo-press.svg]
  icons:
    grain: {text: art/grain.svg, title: Grain marker, height: 2.3em}
    silver: {text: art/silver.svg, title: Silver marker, height: 2.3em}
    burnt: {text: art/burnt.svg, title: Burnt marker, height: 2.3em}
    spent: {text: art/spent.svg, title: Spent marker, height: 2.3em}
    siege: {text: art/siege.svg, title: Siege marker, height: 2.3em}
    battle-marker: {text: art/battle.svg, title: Battle marker, height: 2.3em}
    sword: {text: art/sword.svg, title: Melee, height: 2.2em}
    bow: {text: art/bow.svg, title: Bow, height: 2.2em}
    crossbow: {text: art/crossbow.svg, title: Crossbow, height: 2.2em}
    helm: {text: art/helm.svg, title: Heavy armour, height: 2.2em}
    kettle: {text: art/kettle.svg, title: Light armour, height: 2.2em}

colours:
  war: "#b9482a"
  aftermath: "#2f739f"
  supply: "#d8a93a"
  country: "#4a7a34"
  stone: "#6f6a5e"

sides:
  march: {title: The March, colour: "#a5281f"}
  towns: {title: The Free Towns, colour: "#255a96"}

clocks:
  turn: 1-8
  season:
    follows: turn
    values: {Spring: 1-2, Summer: 3-5, Autumn: 6-7, Winter: 8}

values:
  stack: "6"

terms:
  MP: Movement point
  VP: Victory point

cards:
  foldout:
    title: Player Aid
    size: tabloid
    front:
      blocks: [commands, supply-lines, laden]
      order: fixed
    inside:
      title: Forces and Battle
      columns: 2
      order: fixed
      blocks: [forces, strongholds, {block: battle, break: column}]
    back:
      title: Sequence of Play
      columns: 1
      blocks: [play]
  terrain-card:
    title: Terrain Effects
    front:
      banner: art/banner.svg
      blocks: [terrain]
    back:
      title: Counters and Combat
      order: fixed
      blocks: [counters, skirmish, melee, attack]
  set-up-card:
    title: Set-up
    landscape: true
    front:
      columns: 1
      order: fixed
      blocks: [armies, turns]
