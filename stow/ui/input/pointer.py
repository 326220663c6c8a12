"""The mouse and fingers. One finger makes a gesture; two pinch, and never count as anything else."""

import math

import pygame

from stow.ui.geometry import Point
from stow.ui.input.gesture import Gesture
from stow.ui.input.repeat import Repeat
from stow.ui.page import Control
from stow.ui.scroll import Scroll
from stow.ui.shell import Shell

MOUSE_EVENTS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP, pygame.MOUSEMOTION, pygame.MOUSEWHEEL)
FINGER_EVENTS = (pygame.FINGERDOWN, pygame.FINGERUP, pygame.FINGERMOTION)
_WHEEL_POINTS = 64
_WHEEL_ZOOM = 1.15


class Pointer:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._gesture: Gesture | None = None
        self._fingers: dict[int, Point] = {}
        self._mouse: Point = (0, 0)

    def mouse(self, event: pygame.event.Event) -> None:
        if getattr(event, "touch", False):
            return  # the echo of a finger
        shell = self._shell
        if event.type == pygame.MOUSEWHEEL:
            self._wheel(getattr(event, "precise_y", event.y))
            return
        before, self._mouse = self._mouse, (event.pos[0] / shell.page.scale, event.pos[1] / shell.page.scale)
        if event.type != pygame.MOUSEMOTION:
            if event.button == pygame.BUTTON_LEFT and event.type == pygame.MOUSEBUTTONDOWN:
                self._down(self._mouse, touch=False)
            elif event.button == pygame.BUTTON_LEFT:
                self._up(self._mouse)
        elif self._gesture:
            self._gesture.move(self._mouse)
        elif any(event.buttons[1:]):
            shell.top.pinch(1, before, self._mouse)
        else:
            self._hover(self._mouse)

    def finger(self, event: pygame.event.Event) -> None:
        whole, fingers = self._shell.page.whole, self._fingers
        point = (event.x * whole.w, event.y * whole.h)
        if event.type == pygame.FINGERDOWN:
            self.let_go()
            fingers[event.finger_id] = point
            if len(fingers) == 1:
                self._down(point, touch=True)
        elif event.finger_id not in fingers:
            return
        elif event.type == pygame.FINGERUP:
            del fingers[event.finger_id]
            self._up(point)
        else:
            before = list(fingers.values())
            fingers[event.finger_id] = point
            if self._gesture:
                self._gesture.move(point)
            elif len(fingers) == 2:
                self._pinch(before, list(fingers.values()))

    def tick(self) -> bool:
        return self._gesture is not None and self._gesture.tick()

    def let_go(self) -> None:
        if self._gesture:
            self._gesture.cancel()
        self._gesture = None
        self._hover(None)

    def forget_fingers(self) -> None:
        self._fingers.clear()

    def _down(self, point: Point, touch: bool) -> None:
        self.let_go()
        shell, page = self._shell, self._shell.page
        shell.top.focus = ""
        control = page.control_at(point)
        scroll = page.scroll if page.scroll and page.scroll.box.inset(-12, 0).holds(point) else None
        if control or scroll:
            self._gesture = _Press(shell, point, control, scroll)
        else:
            self._gesture = shell.top.press(point, touch)

    def _up(self, point: Point) -> None:
        gesture, self._gesture = self._gesture, None
        if gesture:
            gesture.move(point)
            gesture.release()

    def _hover(self, point: Point | None) -> None:
        control = self._shell.page.control_at(point) if point else None
        self._shell.hovered = control.name if control else ""
        self._shell.top.hover(None if control else point)

    def _wheel(self, notches: float) -> None:
        if scroll := self._shell.page.scroll:
            scroll.move(-notches * _WHEEL_POINTS)
        else:
            self._shell.top.pinch(_WHEEL_ZOOM ** max(-4, min(notches, 4)), self._mouse, self._mouse)

    def _pinch(self, before: list[Point], after: list[Point]) -> None:
        spread = max(math.dist(*after), 1) / max(math.dist(*before), 1)
        middles = (((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in (before, after))
        self._shell.top.pinch(spread, *middles)


class _Press(Gesture):
    """A press on a control, or on a list, where a drag scrolls instead."""

    def __init__(self, shell: Shell, start: Point, control: Control | None, scroll: Scroll | None) -> None:
        super().__init__(start)
        self._shell, self._scroll = shell, scroll
        self._name = "" if control is None or (scroll and abs(scroll.speed) > 200) else control.name
        self._on_bar = scroll is not None and start[0] > scroll.box.right
        self._trail = [(shell.now, start[1])]
        self._repeat = Repeat(self._act, shell.now) if control and control.repeats else None
        shell.pressed = self._name
        if scroll:
            scroll.speed = 0
        if self._repeat:
            self._act()

    def move(self, point: Point) -> None:
        distance = point[1] - self.point[1]
        super().move(point)
        if self._scroll and self._scroll.limit and self.strayed:
            self.cancel()
            self._scroll.move(
                distance * self._scroll.limit / self._scroll.box.h if self._on_bar else -distance
            )
            now = self._shell.now
            self._trail = [*(mark for mark in self._trail if now - mark[0] < 0.1), (now, point[1])]

    def tick(self) -> bool:
        return self._repeat is not None and self._repeat.tick(self._shell.now)

    def release(self) -> None:
        if not self._repeat:
            self._act()
        self.cancel()
        then, y = self._trail[0]
        if self._scroll and self.strayed and not self._on_bar and self._shell.now > then:
            self._scroll.speed = (y - self.point[1]) / (self._shell.now - then)

    def cancel(self) -> None:
        self._name = self._shell.pressed = ""

    def _act(self) -> None:
        control = self._shell.page.find(self._name)
        if control and control.action and control.box.inset(-8).holds(self.point):
            control.action()
