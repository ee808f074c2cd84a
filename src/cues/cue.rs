//! The sections of a cue table.

/// What a phrase signals. `PickRequest` is the section `[pick_request]` of each table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cue {
    // The form of an ask.
    /// "What", "how": it wants more than yes or no.
    Wh,
    /// "When you are ready", "once a day": its first word only looks like a question's, or a next step's.
    Statement,
    /// "Should I", "is it": it can take yes or no.
    Polar,
    /// "Commit", "add": with a question mark, an offer that takes yes or no.
    Imperative,
    /// "Why": agents mostly ask it in order to explain.
    Why,
    /// "Or": alternatives.
    Or,
    /// A word that means "or" anywhere but at the start.
    OrInside,
    /// "Could you": yes or no in form, but it wants information.
    Polite,
    /// ", and should it": two questions in one sentence.
    SecondAsk,

    // What an ask wants.
    /// "Which one", "do you prefer": it wants a pick.
    Pick,
    /// "Which one", "would you like": it is after a preference, and not a fact such as "Which city are you in?"
    Wish,
    /// "Any of these": it points at a list.
    These,
    /// "Pick one": the same, with no question mark.
    PickRequest,
    /// "Would you like me to:": the options finish the sentence.
    LeadIn,
    /// "Want me to", "shall I": the agent offers to do something.
    Offer,
    /// "Please provide": an open question with no question mark.
    InfoRequest,
    /// "How should I proceed": it refers to options if there are any.
    Direction,
    /// "Sound good": it asks for approval of what was said.
    GoAhead,
    /// "How does this sound": it is about the list under it as a whole.
    Review,
    /// "Each of these", "rank the following": every item needs an answer.
    Exercise,
    /// "Explain", "look into why", "are you running": it is after facts, so a list above is not its menu.
    Inquiry,
    /// "Hold off", "before I merge": going ahead may be the answer no.
    Delay,
    /// "Anything else I can help with".
    Courtesy,

    // Who is asked.
    /// "You", "should I": the reader.
    Reader,
    /// "Wait", "let me check": the agent itself.
    SelfTalk,
    /// "Because": the agent answers its own question.
    Answer,

    // Options.
    /// "All that apply".
    Multi,
    /// "You cannot pick".
    Single,
    /// "I'd go with".
    Recommend,
    /// "Is the simplest": a recommendation, unless it is said of several options.
    Verdict,
    /// "Recommended", as a mark on an option.
    RecommendedMark,
    /// "Not recommended", "I suggest either": it speaks for no one option.
    Negation,
    /// "Instead of", "rather than": what follows is turned down.
    Instead,
    /// "If": what follows holds only sometimes.
    Condition,
    /// "Something else".
    Other,
    /// "Custom": a real option, unless an invitation comes with it.
    OtherIfInvited,
    /// "Please describe".
    Invite,

    /// "Pros:", "this affects": the item is a note on the question.
    Note,
    /// "Then": the items are steps.
    Sequence,
    /// "…so that:" above a list, or "This would…" below it: the items are the parts of one job.
    Parts,
    /// "Other (please specify)": it shows a question that has no question mark.
    Sign,

    // What the line above a list says that it is.
    OptionsIntro,
    StepsIntro,
    ExamplesIntro,
    QuestionsIntro,
    ChecklistIntro,
    /// "FAQ", "quiz": questions written for someone else.
    SampleIntro,
    /// "Here is", "you can send": it hands something over.
    Presents,
    /// "Email", "post": a text that goes to someone else.
    Writing,
    /// "Dear", "hello".
    Greeting,
    /// The "Subject:" of an email.
    Subject,

    // Markers.
    /// The "Option" of "Option 1".
    OptionWord,
    /// "Hybrid", "another option": as a title, one more option that has no letter.
    ExtraOption,
    /// The "Question" of "Question 1".
    QuestionWord,
    /// "The first one".
    First,
    Second,
    Third,

    // Typed answers.
    Yes,
    /// A yes that needs no comma after it. "No" always does: "no labels show" answers nothing.
    FirmYes,
    /// "Okay", "go ahead": it approves, and is a yes only to an offer. Unless it is a `Yes` too, it must stand alone.
    Okay,
    No,
    Not,
    /// "Sorry, I meant", "too slow": it takes back what came before it.
    Correction,
    And,
    But,
    All,
    Both,
    /// The "go with" and the "please" of "go with B please".
    PickFiller,

    /// Frequent words, which only tell the language.
    Common,
}

/// A set of cues.
pub(super) type Bits = u128;

impl Cue {
    pub(super) const fn bit(self) -> Bits {
        1 << self as u32
    }
}
