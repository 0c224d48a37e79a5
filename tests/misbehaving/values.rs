//! Mods that send what no SDK would.

cases! {
    wrong_batch_length: |trial| trial.fails(&["bytes of `Position2D`, got"]);
    not_a_number: |trial| trial.run().says(&["time scale", "NaN"]).has_status("on");
    forged_entity: |trial| trial.fails(&["no permission to destroy another's entity"]);
    forged_type: |trial| trial.fails(&["40000"]);
    forged_asset: |trial| trial.run().says(&["its path is None"]);
    forged_wasi_handle: |trial| trial.fails(&["unknown handle index 3"]);
}
