name: firstreply
description: Answer Terraform provider issues whose cause is known.
branding:
  icon: message-circle
  color: purple

inputs:
  token:
    description: The token that reads the issue and writes the reply.
    default: ${{ github.token }}
  app-slug:
    description: The App that `token` belongs to, if it is one of yours. The bot knows its comment by that name.
    default: ""

outputs:
  findings:
    description: The ids of the responses that this run wrote, as a JSON list.
    value: ${{ steps.run.outputs.findings }}
  labels:
    description: The labels that this run added, as a JSON list.
    value: ${{ steps.run.outputs.labels }}
  comment-url:
    description: The address of the bot's comment. Empty if there is none.
    value: ${{ steps.run.outputs.comment-url }}

runs:
  using: composite
  steps:
    # A policy that requires actions pinned by SHA covers this one too.
    - id: python
      uses: actions/setup-python@ece7cb06caefa5fff74198d8649806c4678c61a1 # v6.3.0
      with:
        python-version: "3.12"
        update-environment: false

    - name: Install firstreply's libraries
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh" install

    - id: run
      name: Run firstreply
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
        GITHUB_TOKEN: ${{ inputs.token }}
        APP_SLUG: ${{ inputs.app-slug }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh" run
