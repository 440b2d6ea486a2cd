"""The two USRPs that a worker may have."""

from featherbench_runner.radio.usrp.settings import UsrpSettings
from featherbench_runner.system.errors import BadInput
from featherbench_runner.system.variables import Variable

USRP_QUEUE = "usrp"


def workers_radios() -> UsrpSettings:
    """From the worker's own environment: no request can name an address or a frequency."""

    def number(variable: Variable) -> float | None:
        try:
            return float(given) if (given := variable.read()) else None
        except ValueError:
            raise BadInput(f"${variable} is not a number.") from None

    settings = UsrpSettings(
        client_address=Variable.USRP_CLIENT.read() or None,
        server_address=Variable.USRP_SERVER.read() or None,
        frequency_hz=number(Variable.USRP_FREQUENCY),
        cabled_or_licensed=Variable.USRP_CABLED_OR_LICENSED.read() == "yes",
        tx_gain_db=number(Variable.USRP_TX_GAIN),
        rx_gain_db=number(Variable.USRP_RX_GAIN),
    )
    settings.require_confirmation()
    return settings


def has_radios() -> bool:
    try:
        workers_radios()
    except BadInput:
        return False
    return True  # UHD is fetched on first use
