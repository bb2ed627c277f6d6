"""Loads the shipped networks into ONNX Runtime."""

import os
from pathlib import Path
from typing import Any

from companion.errors import N_, CompanionError

# ONNX Runtime reports to its makers unless this is set before it is imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"


def load(path: Path) -> Any:
    try:
        import onnxruntime
    except ImportError as error:
        message = N_("ONNX Runtime does not start ({reason}). On Windows, install {url} and try again.")
        raise CompanionError(message, reason=error, url="https://aka.ms/vs/17/release/vc_redist.x64.exe") from error

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # The networks are small: a second thread would spend more time spinning than working.
    options.intra_op_num_threads = 1
    # The finder's windows come in many sizes, and memory that is planned for each would be kept.
    options.enable_mem_pattern = options.enable_cpu_mem_arena = False
    options.log_severity_level = 4
    try:
        return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # Its errors share no narrower base.
        message = N_("The model {path} is missing or damaged. Install the program again.")
        raise CompanionError(message, path=path) from error
