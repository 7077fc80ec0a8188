import subprocess
import sys


def test_a_random_user_meets_no_fault_and_can_close_mid_computation(request):
    command = [sys.executable, "-m", "tests.random_user", "--actions", "250", "--seed", "1"]
    ran = subprocess.run(command, cwd=request.config.rootpath, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert "250 actions" in ran.stdout and " 0 pictures" not in ran.stdout
