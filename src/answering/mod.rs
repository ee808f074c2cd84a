//! Everything between the question and the reply.

mod action;
mod draft;
mod liveness;
mod shape;
mod status;
mod view;
mod words;

pub use action::Action;
pub use draft::{Draft, DraftSettings, Phase};
pub use liveness::{Liveness, Turn, live_question, liveness};
pub use shape::{Layout, Placement, Shape, layout, title};
pub use status::{State, Status, status_line};
pub use view::{DraftView, Step};
pub use words::Words;
