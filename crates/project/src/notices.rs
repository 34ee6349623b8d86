//! Messages for the person, each said once.

use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

use parking_lot::Mutex;

type Sink = Arc<dyn Fn(&str) + Send + Sync>;

/// The way to the person. Clones share what has been said.
#[derive(Clone, Default)]
pub struct Notices {
    said: Arc<Mutex<Said>>,
    sink: Option<Sink>,
}

#[derive(Default)]
struct Said {
    topics: HashSet<String>,
    texts: Vec<String>,
}

impl Notices {
    /// Passes each notice to `sink`, from whichever thread raises it.
    pub fn to(sink: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { said: Arc::default(), sink: Some(Arc::new(sink)) }
    }

    /// Says `text`, unless something was already said on `topic`. The host adds toolrail's name.
    pub fn once(&self, topic: &str, text: impl Into<String>) {
        let text = text.into();
        let mut said = self.said.lock();
        if said.topics.insert(topic.to_owned()) {
            said.texts.push(text.clone());
            drop(said);
            if let Some(sink) = &self.sink {
                sink(&text);
            }
        }
    }

    /// Everything said so far, in order.
    pub fn said(&self) -> Vec<String> {
        self.said.lock().texts.clone()
    }
}

impl fmt::Debug for Notices {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_list().entries(self.said()).finish()
    }
}
