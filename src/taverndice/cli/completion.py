"""`completion`: the script that teaches a shell this command's words."""

import click
from click.shell_completion import get_completion_class


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"], case_sensitive=False))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> None:
    """Print a completion script for your shell.

    For bash, put this in ~/.bashrc: eval "$(taverndice completion bash)"
    """
    script = get_completion_class(shell)
    assert script
    click.echo(script(ctx.find_root().command, {}, "taverndice", "_TAVERNDICE_COMPLETE").source())
