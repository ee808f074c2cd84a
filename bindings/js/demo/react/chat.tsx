// A conversation with a scripted agent. A message streams as plain markdown and gains its control when it ends.
import { liveness, parse, type Turn } from "askmark";
import { useEffect, useState } from "react";
import { createRoot } from "react-dom/client";
import Markdown from "react-markdown";
import database from "../../../../examples/database.md?raw";
import release from "../../../../examples/release.md?raw";
import { AgentMessage } from "./AgentMessage";

const SCRIPT = [database, release, "Everything is in place. Want me to publish it now?", "Understood."];
const CHUNK = { characters: 12, milliseconds: 30 };

interface Message {
  from: "agent" | "person";
  text: string;
  /** The characters that have arrived, while it streams. */
  arrived?: number;
  isDismissed?: boolean;
}

function turn({ from, text, arrived, isDismissed }: Message): Turn {
  if (from === "person") return "person";
  if (arrived !== undefined || parse(text).questions.length === 0) return "other";
  return isDismissed ? "dismissed_question" : "question";
}

function Chat() {
  const [messages, setMessages] = useState<Message[]>([{ from: "agent", text: database, arrived: 0 }]);
  const change = (index: number, fields: Partial<Message>) =>
    setMessages((all) => all.map((message, at) => (at === index ? { ...message, ...fields } : message)));

  useEffect(() => {
    const index = messages.findIndex((message) => message.arrived !== undefined);
    if (index < 0) return;
    const arrived = (messages[index].arrived ?? 0) + CHUNK.characters;
    const timer = setTimeout(
      () => change(index, { arrived: arrived < messages[index].text.length ? arrived : undefined }),
      CHUNK.milliseconds,
    );
    return () => clearTimeout(timer);
  }, [messages]);

  const send = (text: string) =>
    setMessages((all) => [
      ...all,
      { from: "person", text },
      { from: "agent", text: SCRIPT[((all.length + 1) / 2) % SCRIPT.length], arrived: 0 },
    ]);

  const states = liveness(messages.map(turn));
  return (
    <main className="chat">
      <h1>askmark in React</h1>
      {messages.map((message, index) => (
        <article key={index} className={`message ${message.from}`}>
          {states[index] === "waiting" ? (
            <>
              <span className="chip">Question</span>
              <AgentMessage
                message={message.text}
                agent="Fixer"
                onReply={send}
                onDismiss={() => change(index, { isDismissed: true })}
              />
            </>
          ) : (
            // Two spaces keep "A." and "B." on lines of their own.
            <Markdown>{message.text.slice(0, message.arrived).replaceAll("\n", "  \n")}</Markdown>
          )}
        </article>
      ))}
      <form action={(form) => send(String(form.get("text")))}>
        <input
          name="text"
          aria-label="Message"
          placeholder="Or write a message"
          autoComplete="off"
          required
        />
        <button>Post</button>
      </form>
    </main>
  );
}

createRoot(document.querySelector("#root") as Element).render(<Chat />);
