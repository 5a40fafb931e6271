//! What a browser may ask for: the two pages, their files and their sockets. All of them need the secret.

use std::net::IpAddr;
use std::sync::Arc;

use super::server::Shared;
use super::socket::Role;
use crate::secret::Secret;
use axum::extract::{Path, State, WebSocketUpgrade};
use axum::http::StatusCode;
use axum::http::header::{self, HeaderMap};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::{Extension, Router};

/// In Safari 15 `'self'` does not cover a socket, and behind a tunnel the page's host is not known here.
const POLICY: &str = "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self' ws: wss:; img-src data:; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
/// A browser sends this cookie back only from the site that the page came from.
const OWN_SITE: &str = "bingo=page";

/// What a port serves. The transport itself knows no page.
pub struct Content {
    /// The HTML of the first visit, for a link that ends in this secret.
    pub shell: fn(&Secret, Role) -> String,
    pub style: &'static str,
    pub script: &'static str,
    /// A page that only says these words.
    pub message: fn(&str) -> String,
}

struct Site {
    secret: Secret,
    content: &'static Content,
    shared: Arc<Shared>,
}

impl Site {
    fn admits(&self, given: String) -> Result<(), Unknown> {
        (Secret::try_from(given).as_ref() == Ok(&self.secret))
            .then_some(())
            .ok_or(Unknown)
    }
}

/// The one answer to whoever lacks the secret, so that it gives nothing away.
struct Unknown;

impl IntoResponse for Unknown {
    fn into_response(self) -> Response {
        (
            StatusCode::NOT_FOUND,
            // An open page learns from this that its link has ended.
            [("bingo-unknown-link", "1")],
            "Ask whoever invited you for the link.\n",
        )
            .into_response()
    }
}

pub(super) fn router(secret: Secret, content: &'static Content, shared: Arc<Shared>) -> Router {
    Router::new()
        .route("/{secret}", get(page).layer(Extension(Role::Player)))
        .route("/{secret}/tv", get(page).layer(Extension(Role::Viewer)))
        .route("/{secret}/", get(without_the_slash))
        .route(
            "/{secret}/socket",
            get(socket).layer(Extension(Role::Player)),
        )
        .route(
            "/{secret}/tv/socket",
            get(socket).layer(Extension(Role::Viewer)),
        )
        .route("/{secret}/{file}", get(file))
        .fallback(async || Unknown)
        .with_state(Arc::new(Site {
            secret,
            content,
            shared,
        }))
}

fn served(kind: &'static str, body: impl IntoResponse) -> Response {
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    (headers, body).into_response()
}

async fn page(
    State(site): State<Arc<Site>>,
    Path(given): Path<String>,
    Extension(role): Extension<Role>,
) -> Result<Response, Unknown> {
    site.admits(given)?;
    let cookie = [(
        header::SET_COOKIE,
        format!("{OWN_SITE}; SameSite=Strict; HttpOnly"),
    )];
    Ok(served(
        "text/html; charset=utf-8",
        (cookie, (site.content.shell)(&site.secret, role)),
    ))
}

async fn without_the_slash(
    State(site): State<Arc<Site>>,
    Path(given): Path<String>,
) -> Result<Redirect, Unknown> {
    site.admits(given)?;
    Ok(Redirect::temporary(&format!("../{}", site.secret)))
}

async fn file(
    State(site): State<Arc<Site>>,
    Path((given, name)): Path<(String, String)>,
) -> Result<Response, Unknown> {
    site.admits(given)?;
    match name.as_str() {
        "page.css" => Ok(served("text/css; charset=utf-8", site.content.style)),
        "page.js" => Ok(served(
            "text/javascript; charset=utf-8",
            site.content.script,
        )),
        // A TV's keyboard may well type capitals.
        name if name.eq_ignore_ascii_case("tv") => Ok(Redirect::temporary("tv").into_response()),
        _ => Err(Unknown),
    }
}

async fn socket(
    State(site): State<Arc<Site>>,
    Path(given): Path<String>,
    Extension(from): Extension<IpAddr>,
    Extension(role): Extension<Role>,
    headers: HeaderMap,
    upgrade: Result<WebSocketUpgrade, axum::extract::ws::rejection::WebSocketUpgradeRejection>,
) -> Result<Response, Unknown> {
    site.admits(given)?;
    Ok(match upgrade {
        Ok(upgrade) if is_from_own_page(&headers) => {
            super::socket::open(upgrade, from, role, Arc::clone(&site.shared))
        }
        _ => StatusCode::FORBIDDEN.into_response(),
    })
}

/// A browser says which site a socket is opened from, and no page can make it say otherwise. A
/// tunnel may rewrite the host, and then the cookie has to tell.
fn is_from_own_page(headers: &HeaderMap) -> bool {
    let text = |name| {
        headers
            .get(name)
            .map(|value| value.to_str().unwrap_or_default())
    };
    let Some(origin) = text(header::ORIGIN) else {
        return true;
    };
    let has_cookie = text(header::COOKIE)
        .is_some_and(|cookies| cookies.split("; ").any(|cookie| cookie == OWN_SITE));
    match origin.split_once("://") {
        Some((scheme, host)) => Some(host) == text(header::HOST) || scheme == "https" && has_cookie,
        None => false,
    }
}
