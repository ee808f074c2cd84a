import { parse } from "askmark";
import "askmark/element";
import type { DraftEvent, Properties, ReplyEvent } from "askmark/element";
import { useSyncExternalStore } from "react";
import Markdown from "react-markdown";

declare module "react/jsx-runtime" {
  // eslint-disable-next-line @typescript-eslint/no-namespace -- React declares its elements in one.
  namespace JSX {
    interface IntrinsicElements {
      "askmark-question": Properties & {
        "onaskmark-reply"?: (event: ReplyEvent) => void;
        "onaskmark-draft"?: (event: DraftEvent) => void;
        "onaskmark-dismiss"?: () => void;
      };
    }
  }
}

interface Props extends Properties {
  message: string;
  onReply(reply: string): void;
  onDismiss?(): void;
}

const neverChanges = () => () => {};

/** A finished message, with its control where the parser says that it goes. */
export function AgentMessage({ message, onReply, onDismiss, ...properties }: Props) {
  // React gives a custom element no listeners and no properties when it hydrates, so that draws plain markdown.
  const isHydrated = useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  );
  if (!isHydrated) return <Markdown>{message}</Markdown>;
  const [start, end] = parse(message).control ?? [message.length, message.length];
  return (
    <>
      <Markdown>{message.slice(0, start)}</Markdown>
      <askmark-question
        message={message}
        {...properties}
        onaskmark-reply={(event) => onReply(event.detail.reply)}
        onaskmark-dismiss={onDismiss}
      />
      <Markdown>{message.slice(end)}</Markdown>
    </>
  );
}
