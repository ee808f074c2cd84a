// Times each feature. It runs in Node and in a page alike.
const ROUNDS = 8;
const MILLISECONDS_A_TURN = 50;

/** The seconds of each feature's fastest pass. They take turns, so that a busy spell slows them all. */
function fastest(features) {
  const best = {};
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, [items, work]] of Object.entries(features)) {
      const turnEnd = performance.now() + MILLISECONDS_A_TURN;
      for (let started; (started = performance.now()) < turnEnd;) {
        for (const item of items) work(item);
        best[name] = Math.min(best[name] ?? Infinity, (performance.now() - started) / 1000);
      }
    }
  }
  return best;
}

export function measure(askmark, markdownIt, messages) {
  const asked = messages
    .map((text) => askmark.parse(text).questions)
    .filter((questions) => questions.length > 0);
  const later = () => ({ custom: "later" });
  return fastest({
    baseline: [messages, (text) => markdownIt.parse(text, {})],
    parse: [messages, (text) => askmark.parse(text)],
    might_ask: [messages, askmark.mightAsk],
    reply: [asked, (questions) => askmark.formatReply(questions, questions.map(later))],
    read_answers: [asked, (questions) => askmark.readAnswers(questions, "1A 2B")],
  });
}
