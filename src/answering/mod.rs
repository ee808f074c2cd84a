//! Everything between the question and the reply.
