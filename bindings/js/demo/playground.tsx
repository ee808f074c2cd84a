import { parse } from "askmark";
import { useState } from "react";
import { createRoot } from "react-dom/client";
import { AgentMessage } from "./react/AgentMessage";

const FILES = import.meta.glob<string>(["../../../examples/*.md", "../../../corpus/*/*.md"], {
  query: "?raw",
  import: "default",
  eager: true,
});
const EXAMPLES = Object.fromEntries(
  Object.entries(FILES)
    .map(([path, text]) => [path.slice("../../../".length, -".md".length), text])
    .reverse(),
);
const FIRST = "examples/release";

function Playground() {
  const [{ message, reply, round }, setState] = useState({ message: EXAMPLES[FIRST], reply: "", round: 0 });
  const start = (text: string) => setState({ message: text, reply: "", round: round + 1 });
  return (
    <>
      <header>
        <h1>askmark playground</h1>
        <select
          aria-label="Example"
          defaultValue={FIRST}
          onChange={(event) => start(EXAMPLES[event.target.value])}
        >
          {Object.keys(EXAMPLES).map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <button onClick={() => start(message)}>Ask again</button>
        <a href="./react/">Conversation</a>
      </header>
      <main className="playground">
        <div>
          <h2 id="source">The agent's message</h2>
          <textarea
            aria-labelledby="source"
            value={message}
            spellCheck={false}
            onChange={(event) => start(event.target.value)}
          />
          <h2>JSON</h2>
          <pre id="json" tabIndex={0}>
            {JSON.stringify(parse(message), null, 2)}
          </pre>
        </div>
        <div>
          <h2>What the person sees</h2>
          <div className="message">
            <AgentMessage
              key={round}
              message={message}
              agent="Fixer"
              onReply={(text) => setState({ message, reply: text, round })}
            />
          </div>
          <h2>The reply</h2>
          <pre id="reply">{reply || "Answer the questions to see it."}</pre>
        </div>
      </main>
    </>
  );
}

createRoot(document.querySelector("#root") as Element).render(<Playground />);
