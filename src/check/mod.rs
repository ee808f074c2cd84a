//! Limits, the check that holds questions to them, and the format hint.
