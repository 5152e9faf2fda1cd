"""A live class: phones follow the teacher's page, and answer its questions.

No page depends on the class. A class adds a *panel* beside the page, which htmx asks for once a
second, and which is sent only if it has changed. Every address here starts with /class, so that a
proxy can send them all to the machine that has the store.
"""

from flask import Blueprint

from webapp.inputs.query import InputError
from webapp.pages.classroom import access, entrance, phone, teacher

blueprint = Blueprint("classroom", __name__, url_prefix="/class")
blueprint.register_blueprint(entrance.blueprint)
blueprint.register_blueprint(phone.blueprint)
blueprint.register_blueprint(teacher.blueprint)
blueprint.record_once(lambda setup: access.attach_store(setup.app))
blueprint.before_request(access.refuse_other_sites)
blueprint.register_error_handler(access.ClassError, entrance.refusal)
blueprint.register_error_handler(InputError, entrance.unusable)
