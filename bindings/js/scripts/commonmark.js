// Prints the CommonMark specification's examples as a JSON list, for the Rust tests.
import spec from "commonmark-spec";

console.log(JSON.stringify(spec.tests.map((example) => example.markdown.replaceAll("→", "\t"))));
