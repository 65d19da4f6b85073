"""The specimens have every attribute, and the comparison notices the loss or change of each."""

import pytest
from suite_runs import checks_on

COPY = "JavacClasses/unlinked"
ESSENTIAL = "Code StackMapTable ConstantValue NestHost NestMembers PermittedSubclasses Record"
DISPENSABLE = """Exceptions InnerClasses EnclosingMethod Synthetic Signature SourceFile SourceDebugExtension
    LineNumberTable LocalVariableTable LocalVariableTypeTable MethodParameters AnnotationDefault
    RuntimeVisibleAnnotations RuntimeVisibleParameterAnnotations RuntimeVisibleTypeAnnotations"""


def checks_with_misspelt(text, agent_path):
    checks = checks_on("mock", [COPY], f"-agentpath:{agent_path('misspeller')}={text}")
    return {name.removeprefix(f"{COPY}/"): check for name, check in checks.items()}


@pytest.mark.parametrize("attribute", ESSENTIAL.split())
def test_an_essential_attribute_must_be_there(attribute, agent_path):
    check = checks_with_misspelt(attribute, agent_path)[f"ClassFileLoadHook/{attribute}"]
    assert (check["verdict"], check["observed"]) == ("violation", "always absent")


def test_the_loss_of_any_other_is_only_advised_against(agent_path):
    attributes = DISPENSABLE.split()
    checks = checks_with_misspelt(",".join(attributes), agent_path)
    assert {checks[f"kept/{it}"]["verdict"] for it in attributes} == {"advisory"}
    assert {checks[f"ClassFileLoadHook/{it}"]["verdict"] for it in attributes} == {"pass"}


@pytest.mark.parametrize(
    ("text", "part", "observed"),
    [
        ("finally", "Code", "differs in method handlers(I)V of lab/SpecimenCode"),
        ("java/lang/ArithmeticException", "handlers", "differs in method handlers(I)V of lab/SpecimenCode"),
        ("explicitCast", "BootstrapMethods", "differs in method dynamicNested()D of lab/Rare"),
        ("BootstrapMethods", "form", "a bootstrap method is missing in lab/SpecimenCode"),
        ("rounds", "LocalVariableTable", "differs in method numbers(I)J of lab/SpecimenCode"),
        ("named", "MethodParameters", "differs in method described(IJ)Ljava/lang/Object; of lab/Rare"),
        ("left", "RuntimeVisibleAnnotations", "differs in lab/SpecimenMarks$Marked"),
        ("ratio", "fields", "absent from field ratio of lab/SpecimenCode"),
        ("cast", "other-attributes", "differs in method get()Ljava/lang/String; of lab/SpecimenMarks$Marked"),
    ],
)
def test_a_changed_constant_is_traced_to_its_user(text, part, observed, agent_path):
    assert checks_with_misspelt(text, agent_path)[f"ClassFileLoadHook/{part}"]["observed"].startswith(
        observed
    )
