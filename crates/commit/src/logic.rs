//! "And" and "or" for answers that may be unknown (`None`).

pub fn any(answers: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    let mut result = Some(false);
    for answer in answers {
        match answer {
            Some(true) => return Some(true),
            Some(false) => {}
            None => result = None,
        }
    }
    result
}

pub fn all(answers: impl Iterator<Item = Option<bool>>) -> Option<bool> {
    any(answers.map(not)).map(|any_false| !any_false)
}

pub fn not(answer: Option<bool>) -> Option<bool> {
    answer.map(|holds| !holds)
}
