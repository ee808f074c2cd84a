export default {
  base: "./",
  // The playground's examples are the project's own.
  server: { fs: { allow: ["../../.."] } },
  build: {
    rollupOptions: {
      input: [`${import.meta.dirname}/index.html`, `${import.meta.dirname}/react/index.html`],
    },
  },
};
