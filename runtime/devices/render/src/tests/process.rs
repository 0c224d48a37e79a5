//! Vulkan takes its drivers and layers from the environment, so these run this test binary again in another one.

use std::process::Command;

use super::*;

const CHILD: &str = "CAFFEINE_TEST_CHILD";

fn run_again(arguments: &[&str], environment: &[(&str, &str)]) -> String {
    let mut command = Command::new(std::env::current_exe().unwrap());
    let output =
        command.arg("--nocapture").args(arguments).env(CHILD, "1").envs(environment.iter().copied()).output().unwrap();
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success() && !text.contains("ok. 0 passed"), "{text}");
    text
}

#[test]
fn the_validation_layers_have_nothing_to_say_about_any_test() {
    let text = run_again(
        &["--skip", "tests::process", "--skip", "shaders::", "--skip", "a_thousand"],
        &[("CAFFEINE_GPU_DEBUG", "1"), ("VK_LOADER_DEBUG", "layer")],
    );
    let is_loaded = |line: &str| line.contains("Insert instance layer") && line.contains("VK_LAYER_KHRONOS_validation");
    assert!(text.lines().any(is_loaded), "the validation layers were not loaded; install `vulkan-validationlayers`");
    let marks = ["Validation Error", "Validation Warning", "Validation Performance", "VUID-", "SYNC-HAZARD"];
    let reports = Vec::from_iter(text.lines().filter(|line| marks.iter().any(|mark| line.contains(mark))));
    assert!(reports.is_empty(), "{}", reports.join("\n"));
}

#[test]
fn no_gpu_names_the_cause_and_the_cure() {
    if std::env::var_os(CHILD).is_none() {
        let nothing = "/no/such/driver.json";
        run_again(&["no_gpu_names"], &[("VK_DRIVER_FILES", nothing), ("VK_ICD_FILENAMES", nothing)]);
        return;
    }
    let message = Renderer::offscreen(UVec2::ONE, RenderConfig::default()).err().unwrap().to_string();
    assert!(
        ["no usable GPU", "mesa-vulkan-drivers", "--headless"].iter().all(|part| message.contains(part)),
        "{message}"
    );
}
