//! The limits on one function.

use super::quota::{CodeLimits, LOCALS, LOOP_DEPTH, PARAMETERS};
use wasmparser::{FunctionBody, Operator, Result};

/// What the function has too much of, if anything. Its locals times its branches are added to `total_tangle`.
pub(super) fn excess(body: &FunctionBody<'_>, limits: CodeLimits, total_tangle: &mut u64) -> Result<Option<String>> {
    let bytes = body.range().len() as u64;
    if let Some(excess) = limits.function_bytes().excess(bytes) {
        return Ok(Some(excess));
    }
    let mut locals = 0;
    for group in body.get_locals_reader()? {
        locals += u64::from(group?.0);
    }
    let Flow { branches, loop_depth } = Flow::of(body)?;
    *total_tangle = total_tangle.saturating_add(locals.saturating_mul(branches));
    // Parameters are locals too. Counting as many as there may be saves looking up the function's type.
    let tangle = (locals + PARAMETERS.most).saturating_mul(branches);
    let counts = [
        (LOCALS, locals),
        (LOOP_DEPTH, loop_depth),
        (limits.branches(), branches),
        (limits.tangle(), tangle),
        (limits.sprawl(), bytes.saturating_mul(branches)),
    ];
    Ok(counts.into_iter().find_map(|(quota, count)| quota.excess(count)))
}

#[derive(Default)]
struct Flow {
    /// Roughly, the edges of the graph that the compiler makes.
    branches: u64,
    loop_depth: u64,
}

impl Flow {
    fn of(body: &FunctionBody<'_>) -> Result<Self> {
        let (mut flow, mut operators) = (Self::default(), body.get_operators_reader()?);
        // For each open block, how many loops are around its code.
        let mut open: Vec<u64> = Vec::new();
        while !operators.eof() {
            let operator = operators.read()?;
            flow.branches += branches(&operator);
            let is_loop = matches!(operator, Operator::Loop { .. });
            match operator {
                Operator::Block { .. } | Operator::If { .. } | Operator::Loop { .. } => {
                    let depth = open.last().unwrap_or(&0) + u64::from(is_loop);
                    flow.loop_depth = flow.loop_depth.max(depth);
                    open.push(depth);
                }
                Operator::End => _ = open.pop(),
                _ => {}
            }
        }
        Ok(flow)
    }
}

fn branches(operator: &Operator<'_>) -> u64 {
    use Operator::*;
    match operator {
        Block { .. } | If { .. } | Else | Br { .. } | BrIf { .. } | BrOnNull { .. } | BrOnNonNull { .. } => 1,
        BrTable { targets } => u64::from(targets.len()) + 1,
        // These hide branches: to the watchdog, to fill a table's entry on first use, and whole loops.
        Loop { .. } | CallIndirect { .. } | ReturnCallIndirect { .. } | TableGet { .. } => 4,
        MemoryFill { .. } | MemoryCopy { .. } | MemoryInit { .. } | MemoryGrow { .. } => 4,
        TableCopy { .. } | TableFill { .. } | TableInit { .. } | TableGrow { .. } => 16,
        _ => 0,
    }
}
