//! Which job runs at which moment of an agent's work, and in what order.

mod batch;
mod edits;
mod jobs;
mod results;
mod tally;

use std::time::Instant;

use parking_lot::Mutex;
use toolrail_project::{Notices, Project, Trust, real_path};
use toolrail_settings::Files;

use self::edits::Edits;
pub use self::jobs::Jobs;
use crate::doctor::Diagnosis;
use crate::job::Job;
use crate::protocol::edits::{AfterEdit, BeforeEdit, Call, Findings, Plan};
use crate::protocol::results::{CommandResult, Rewrite, ToolResult};
use crate::protocol::session::{BeforeCommand, Doctor, Start, Switches, UserMessage, Verdict};
use crate::protocol::{Handler, Outgoing};
use crate::sidecar::Task;

/// How the pipeline speaks to the host unasked.
pub type Tell = fn(&Outgoing);

pub struct Pipeline {
    jobs: Jobs,
    edits: Edits,
    user_message: Mutex<String>,
}

impl Pipeline {
    /// Reads the settings and warns about them. Runs nothing.
    pub fn start(start: Start, tell: Tell) -> Self {
        let notices = Notices::to(move |text| tell(&Outgoing::Notice { text: text.to_owned() }));
        let node = start.node.unwrap_or_else(|| "node".into());
        let project = Project { cwd: real_path(&start.cwd), trust: start.trust, node, notices };
        let project_dir = (start.trust != Trust::Denied).then_some(start.project_settings_dir);
        let read_settings = move || Files::read(&start.global_settings_dir, project_dir.as_deref());
        let jobs = Jobs::new(project, &read_settings(), start.skill);
        *jobs.switched_off.lock() = start.off;

        warn_about_settings(&jobs.project, &jobs.provenance.problems);
        let originals = jobs.originals.iter().map(ToString::to_string);
        for warning in originals.chain(jobs.results.warnings(jobs.active())) {
            jobs.project.notices.once(&warning, &warning);
        }
        let edits = Edits::new(Box::new(read_settings), tell);
        edits.show_status(&jobs);
        Self { jobs, edits, user_message: Mutex::new(start.user_message) }
    }
}

fn warn_about_settings(project: &Project, problems: &[String]) {
    if !problems.is_empty() {
        let list = problems.join("\n- ");
        project
            .notices
            .once(&list, format!("settings:\n- {list}\nRun /skill:toolrail to diagnose."));
    }
}

impl Handler for Pipeline {
    fn user_message(&self, UserMessage { text }: UserMessage, _: &Task) {
        *self.user_message.lock() = text;
        self.edits.new_prompt(&self.jobs);
    }

    fn before_run(&self, (): (), _: &Task) -> Option<String> {
        self.jobs.results.prompt_note(self.jobs.active())
    }

    fn before_command(&self, command: BeforeCommand, task: &Task) -> Verdict {
        if let Some(script) = command.script.filter(|_| self.jobs.runs(Job::Commit)) {
            let started = Instant::now();
            let user_message = self.user_message.lock().clone();
            let objection = self.jobs.judge.judge_command(&script, &user_message, &task.cancel);
            self.jobs.tally.add(Job::Commit, started, objection.iter().count());
            if let Some(objection) = objection {
                return Verdict { block: Some(objection.hint), ..Verdict::default() };
            }
        }
        Verdict {
            block: None,
            timeout_ms: self.jobs.results.timeout_ms(command.timeout_ms, self.jobs.active()),
            watched: self.edits.before_command(&self.jobs),
        }
    }

    fn after_command(&self, result: CommandResult, _: &Task) -> Option<Rewrite> {
        self.jobs.results.after_command(result, self.jobs.active(), &self.jobs.tally)
    }

    fn check_command(&self, (): (), task: &Task) -> Findings {
        self.edits.check_command(&self.jobs, task)
    }

    fn after_tool(&self, result: ToolResult, _: &Task) -> Option<Rewrite> {
        self.jobs.results.after_tool(result, self.jobs.active(), &self.jobs.tally)
    }

    fn before_edit(&self, edit: BeforeEdit, _: &Task) {
        self.edits.announce(&self.jobs, edit);
    }

    fn drop_edit(&self, Call { call }: Call, _: &Task) {
        self.edits.drop_call(&call);
    }

    fn after_edit(&self, edit: AfterEdit, _: &Task) -> Option<Plan> {
        self.edits.plan_after_edit(&self.jobs, edit)
    }

    fn end_of_turn(&self, (): (), _: &Task) -> Option<Plan> {
        self.edits.plan_end_of_turn(&self.jobs)
    }

    fn before_stop(&self, (): (), _: &Task) -> Option<Plan> {
        self.edits.plan_stop(&self.jobs)
    }

    fn format(&self, Call { call }: Call, task: &Task) -> Findings {
        self.edits.format(&self.jobs, &call, task)
    }

    fn check(&self, Call { call }: Call, task: &Task) -> Findings {
        self.edits.check(&self.jobs, &call, task)
    }

    fn switch(&self, Switches { off }: Switches, _: &Task) {
        *self.jobs.switched_off.lock() = off;
        self.edits.show_status(&self.jobs);
    }

    fn doctor(&self, Doctor { file }: Doctor, _: &Task) -> String {
        Diagnosis::of(&self.jobs, file.map(|file| real_path(&file)).as_deref()).to_string()
    }
}
