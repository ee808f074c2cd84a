//! The tests that use askmark from outside, in one binary so that they link once.

mod answer;
mod awkward;
mod check;
mod cli;
mod corpus;
mod docs;
mod draft;
mod formats;
mod invariants;
mod labels;
mod logs;
mod other;
mod pairing;
mod properties;
mod real_data;
mod scan;
mod searches;
mod shape;
mod support;
mod tools;
mod typed;
