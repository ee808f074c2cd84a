// Times each feature. It runs in Node and in a page alike.
const MILLISECONDS_EACH = 400;

/** The fastest of many passes. */
function seconds(items, work) {
  let best = Infinity;
  for (
    let round = 0, start = performance.now();
    round < 3 || performance.now() - start < MILLISECONDS_EACH;
    round++
  ) {
    const started = performance.now();
    for (const item of items) work(item);
    best = Math.min(best, performance.now() - started);
  }
  return best / 1000;
}

export function measure(askmark, markdownIt, messages) {
  const asked = messages
    .map((text) => askmark.parse(text).questions)
    .filter((questions) => questions.length > 0);
  return {
    baseline: seconds(messages, (text) => markdownIt.parse(text, {})),
    parse: seconds(messages, (text) => askmark.parse(text)),
    might_ask: seconds(messages, askmark.mightAsk),
    reply: seconds(asked, (questions) =>
      askmark.formatReply(
        questions,
        questions.map(() => ({ custom: "later" })),
      ),
    ),
    read_answers: seconds(asked, (questions) => askmark.readAnswers(questions, "1A 2B")),
  };
}
