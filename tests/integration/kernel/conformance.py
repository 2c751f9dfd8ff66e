"""Jupyter's own checks of a kernel, with every sample filled in."""

import unittest

import jupyter_kernel_test


class AskbookKernel(jupyter_kernel_test.KernelTests):
    kernel_name = "askbook"
    language_name = "typescript"
    file_extension = ".ts"
    code_hello_world = "console.log('hello, world')"
    code_stderr = "console.error('trouble')"
    code_generate_error = "throw new Error('trouble')"
    code_page_something = "%sql?"
    code_inspect_sample = "plot"
    code_clear_output = "clearOutput()"
    code_display_data = [{"code": "display(await sql`select 1`)", "mime": "text/html"}]
    code_execute_result = [
        {"code": "6 * 7", "result": "42"},
        {"code": "'a' + 'b'", "result": "'ab'"},
        {"code": "await sql`select 1`", "mime": "text/html"},
    ]
    code_history_pattern = "6 ? 7*"
    supported_history_operations = ("tail", "range", "search")
    completion_samples = [
        {"text": "%tab", "matches": {"%tables"}},
        {"text": "Math.floo", "matches": {"floor"}},
    ]
    complete_code_samples = ["1", "f(1);", "%ask what's new?", "%%sql\nselect 1\n\n"]
    incomplete_code_samples = ["function f() {", "`text", "1 +", "%%sql\nselect 1"]
    invalid_code_samples = ["f(]", "'text"]


class AskbookWelcome(jupyter_kernel_test.IopubWelcomeTests):
    kernel_name = "askbook"
    support_iopub_welcome = True


if __name__ == "__main__":
    unittest.main()
