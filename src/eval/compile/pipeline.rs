//! The code of pipelines, and of the tests that are tried along a game.

use std::sync::Arc;

use super::{Compiler, add};
use crate::check::tree::{self, Expr, Slot};
use crate::eval::code::{
    Action, Consumer, Pass, PassStep, Pipeline, PipelineSource, Site, Stage, Task, Test,
};
use crate::eval::memory::Reg;
use crate::eval::op::Op;
use crate::runtime::{Body, Keying};

fn works_out_key(ending: &Site) -> bool {
    matches!(ending.command.body, Body::Keyed { key: Keying::By(_), .. })
}

impl Compiler {
    pub(super) fn test(&mut self, tree: &Arc<Expr>) -> Test {
        let code = self.inner(|compiler| {
            let holds = compiler.branch(tree, true);
            compiler.emit(Op::Done(false), tree.span);
            compiler.land(holds);
            Op::Done(true)
        });
        Test { code, tree: tree.clone() }
    }

    /// The source and the arguments of all the stages are worked out before any item is.
    pub(super) fn pipeline(&mut self, pipeline: &tree::Pipeline, consumer: Consumer) -> Op {
        let origin = match (pipeline.opener(), &pipeline.source) {
            (Some(call), Some(source)) => PipelineSource::Command(self.site(call), source.span),
            (_, Some(source)) => PipelineSource::Value(self.copy(source)),
            (_, None) => PipelineSource::Game,
        };
        let site = |(stage, _): &(tree::Stage, _)| match stage {
            tree::Stage::Pass(pass) => pass.ending.as_ref().map(|call| self.site(call)),
            tree::Stage::Command(call, _) => Some(self.site(call)),
        };
        let sites = Vec::from_iter(pipeline.stages.iter().map(site));
        let (result, follows_games) = (self.temporary(), pipeline.opener().is_some());
        let stage = |((stage, span), site): (&(tree::Stage, _), Option<_>)| match (stage, site) {
            (tree::Stage::Command(_, columns), site) => {
                Some((Stage::Command(site?, columns.clone()), *span))
            }
            (tree::Stage::Pass(tree), ending) => {
                let steps = Vec::from_iter(tree.steps.iter().map(|step| self.step(step, result)));
                let codes = || steps.iter().map(|step| step.action.plain_code());
                let calls =
                    |op: &Op| matches!(op, Op::Call { .. } | Op::Read { .. } | Op::Perform(_));
                let pass = Pass {
                    needs_games: codes().any(|code| code.is_none())
                        || ending.iter().any(works_out_key),
                    keeps_all: !steps.iter().any(|step| matches!(step.action, Action::Where(_))),
                    may_be_slow: codes().flatten().any(|code| code.ops.iter().any(calls)),
                    tree: tree.clone(),
                    it: self.reg(Slot::Local(tree.it)),
                    result,
                    steps,
                    ending,
                    follows_games,
                    size: self.top,
                    source: self.code.source.clone(),
                };
                Some((Stage::Pass(pass.into()), *span))
            }
        };
        let stages = pipeline.stages.iter().zip(sites).filter_map(stage).collect();
        let pipeline = Pipeline { origin, stages, consumer };
        Op::Perform(add(&mut self.code.tasks, Task::Pipeline(pipeline)))
    }

    fn step(&mut self, step: &tree::PassStep, result: Reg) -> PassStep {
        let mut value = |value| {
            self.inner(|compiler| {
                compiler.expr(value, result);
                Op::Done(true)
            })
        };
        let action = match &step.action {
            tree::Action::Map(expr) => Action::Map(value(expr)),
            tree::Action::Key(expr) => Action::Key(value(expr)),
            tree::Action::Where(test) => Action::Where(self.test(test)),
            tree::Action::Find(test) => Action::Find(self.test(test)),
            &tree::Action::Positions { with_variations } => Action::Positions { with_variations },
            tree::Action::Edit(body) => Action::Edit(self.inner(|compiler| {
                compiler.block(body);
                Op::Done(true)
            })),
        };
        PassStep { action, reads_it: step.reads_it, span: step.span }
    }
}
