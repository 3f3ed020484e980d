// A list of values or of items, with a small form that adds one.

import { ChevronRight, X } from "lucide-preact";
import type { JSX } from "preact";
import { reveal } from "../game/selection";
import { childrenAt, shapeNamed, textAt } from "../game/tree";
import { labelOf, nounOf, sentence, titleOf } from "../game/words";
import { IconButton } from "../panels/controls";
import type { Key, TreeNode } from "../server/types";
import { changeList, type ListType, NewItem } from "./NewItem";
import { PlainField, ValueField } from "./values";

export function ListField({
  at,
  of: key,
  type,
}: {
  at: string;
  of: Key;
  type: ListType;
}): JSX.Element {
  return (
    <div class="list">
      {childrenAt(at).map((item) => (
        <div key={item.at} class="row">
          {item.shape ? (
            <Item node={item} by={type.by} />
          ) : (
            <ValueField at={item.at} of={{ ...key, type: type.item }} label={labelOf(key.name)} />
          )}
          <IconButton
            label={`Delete ${titleOf(item)}`}
            icon={X}
            run={() => changeList({ do: "Delete", at: item.at })}
          />
        </div>
      ))}
      <NewItem at={at} of={key} type={type} />
    </div>
  );
}

function Item({ node, by }: { node: TreeNode; by?: string }): JSX.Element {
  const shape = shapeNamed(node.shape);
  const keyNamed = (name?: string) => shape?.keys.find((key) => key.name === name);
  const [name, short] = [by === "id" ? undefined : keyNamed(by), keyNamed(shape?.short)];
  const isTyped =
    short && textAt(`${node.at}/${short.name}`) !== undefined && node.shape !== "Node";
  const colour = node.shape === "Code" && keyNamed("colour");
  return (
    <>
      {name && (
        <div class="name">
          <PlainField at={`${node.at}/${name.name}`} of={name} label={labelOf(name.name)} />
        </div>
      )}
      {by === "id" && isTyped && <small>{node.name}</small>}
      {isTyped ? (
        <ValueField
          at={`${node.at}/${short.name}`}
          of={short}
          label={`${sentence(nounOf(node.shape))} ${node.name}`.trim()}
        />
      ) : (
        <span class="summary">{titleOf(node)}</span>
      )}
      {colour && (
        <ValueField at={`${node.at}/colour`} of={colour} label={`Colour of ${node.name}`} />
      )}
      <IconButton
        label={`Settings of ${titleOf(node)}`}
        icon={ChevronRight}
        run={() => reveal(node.at)}
      />
    </>
  );
}
